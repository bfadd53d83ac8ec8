# From the repository's root: docker build -f docker/Dockerfile -t marienbad .

FROM debian:bookworm-slim AS build
WORKDIR /source
COPY scripts/packages.sh scripts/
RUN bash -c 'source scripts/packages.sh && need build ssh package'
COPY . .
RUN scripts/package

FROM debian:bookworm-slim
COPY --from=build /source/build/*.deb /tmp/
RUN apt-get update \
    && apt-get install -y --no-install-recommends /tmp/*.deb ca-certificates \
    && rm -rf /tmp/*.deb /var/lib/apt/lists/* \
    && useradd --system --uid 1357 --user-group --home-dir /data marienbad \
    && install -d -o marienbad -g marienbad /data /data-ssh
COPY docker/healthcheck /usr/local/bin/
USER 1357:1357
ENV MARIENBAD_DATABASE=/data/marienbad.db
VOLUME /data
EXPOSE 1357 2222
HEALTHCHECK --interval=10s --timeout=3s CMD ["healthcheck"]
STOPSIGNAL SIGTERM
ENTRYPOINT ["marienbad-server"]
