# shellcheck shell=bash
# Sourced by the scripts that make the package, the archives and the image.
# Copies the libraries that the programs need, and their licences. ROOT is the system that the programs were built
# against: / or the one that is unpacked for ARM.

# These libraries have another name and another ABI in each release of Debian and Ubuntu. The package carries its own
# copies, so that it can be installed on later releases too. It takes all others, such as OpenSSL, from the system.
changing_libraries='^lib(boost_url|fmt|nats|prometheus-cpp-core|qrcodegencpp|spdlog|utf8proc)\.so'

# The packages whose code is compiled into the programs, from headers or from static libraries.
compiled_in=(libcli11-dev liblemon-dev libprotozero-dev nlohmann-json3-dev libfmt-dev 'libstdc++-[0-9]*-dev')

needed_by() { readelf --dynamic "$@" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' | sort -u; }

# copy_licences ROOT FOLDER PACKAGE...
# Boost's licence asks for no notice beside compiled code, and Debian's file for it has 2 MB. So it gets only its text.
copy_licences() {
    local name source
    mkdir -p "$2"
    cp -r "$1/usr/share/common-licenses" "$2"
    dpkg-query --admindir "$1/var/lib/dpkg" -W -f '${db:Status-Status} ${Package} ${source:Package}=${source:Version}\n' "${@:3}" |
        sed -n 's/^installed //p' | while read -r name source; do
        printf 'Debian package %s. To get its source: apt-get source %s\n\n' "$name" "$source" >"$2/$name.txt"
        if [[ $name == libboost* ]]; then
            sed -n '/^ Boost Software License - /,/^$/p' "$1/usr/share/doc/$name/copyright"
        else
            cat "$1/usr/share/doc/$name/copyright"
        fi >>"$2/$name.txt"
    done
}

# copy_libraries ROOT PATTERN FOLDER LICENCE_FOLDER FILE...: copies each library that the files need, directly or
# through another one that is copied, if its name matches the pattern. The C library is never copied, nor is
# any that has a line in `skipped_libraries`.
copy_libraries() {
    local name file package
    mkdir -p "$3"
    for name in $(needed_by "${@:5}" | grep -E "$2" | grep -vxF "${skipped_libraries:-}"); do
        [[ ! -e $3/$name ]] || continue
        read -r package file < <(dpkg-query --admindir "$1/var/lib/dpkg" --search "*/lib/*-linux-gnu/$name" | grep -v -e -cross:)
        package=${package%%:*}
        [[ $package != libc6 ]] || continue
        install -m 644 "$1$file" "$3/$name"
        copy_licences "$1" "$4" "$package"
        copy_libraries "$1" "$2" "$3" "$4" "$3/$name"
    done
}

# make_package ROOT BUILD_FOLDER OUTPUT_FOLDER [CPACK OPTION...]
make_package() {
    local extra=$PWD/$2/extra/usr
    rm -rf "$2/extra"
    copy_libraries "$1" "$changing_libraries" "$extra/lib/marienbad" "$extra/share/doc/marienbad/licences" "$2"/bin/marienbad*
    copy_licences "$1" "$extra/share/doc/marienbad/licences" "${compiled_in[@]}"
    cpack --config "$2/CPackConfig.cmake" -B "$2" -D "CPACK_INSTALLED_DIRECTORIES=$extra;usr" \
        -D "CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS=/usr/lib/marienbad" "${@:4}"
    mv "$2"/*.deb "$3"
}
