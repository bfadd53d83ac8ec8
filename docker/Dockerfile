# From the repository's root: docker build -f docker/Dockerfile -t marienbad .

FROM debian:bookworm-slim AS build
RUN ls /lib/*-linux-gnu /usr/lib/*-linux-gnu > /base-libraries
WORKDIR /source
COPY scripts/packages.sh scripts/
RUN bash -c 'source scripts/packages.sh && need build ssh package'
COPY . .
RUN scripts/package && docker/gather /base-libraries /image

FROM debian:bookworm-slim
COPY --from=build /image /
RUN useradd --system --uid 1357 --user-group --home-dir /data marienbad \
    && install -d -o marienbad -g marienbad /data /data-ssh
USER 1357:1357
# With PostgreSQL, the operator's key is kept under XDG_DATA_HOME.
ENV MARIENBAD_DATABASE=/data/marienbad.db XDG_DATA_HOME=/data
VOLUME /data
EXPOSE 1357 2222
HEALTHCHECK --interval=10s --timeout=3s CMD ["healthcheck"]
STOPSIGNAL SIGTERM
ENTRYPOINT ["marienbad-server"]
