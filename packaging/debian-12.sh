# shellcheck shell=bash
# Sourced by scripts/release. Fetches from Debian 12 into build/, without root and without touching this machine's apt.

# debian_12 ARCH APT-GET-ARGUMENT...
debian_12() {
    local state=$PWD/build/apt/$1
    local options=(-qq -o "APT::Architecture=$1" -o "APT::Architectures::=$1" -o Dir::Etc::SourceParts=-
        -o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::State=$state" -o "Dir::State::status=$state/status"
        -o "Dir::Cache=$state" -o APT::Sandbox::User=root)
    mkdir -p "$state"/{lists,archives}/partial
    touch "$state/status"
    # The mirrors are those that this machine uses.
    # shellcheck disable=SC2016 # apt expands these.
    apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' |
        grep -E ' bookworm(-updates|-security)? main$' | sort -u | sed 's/.*/deb &\ndeb-src &/' >"$state/sources.list"
    apt-get "${options[@]}" update --error-on=any
    (cd "$state" && apt-get "${options[@]}" "${@:2}")
}

# fetch_sources FOLDER PACKAGE...: unpacks each source package, with Debian's patches, as FOLDER/PACKAGE.
fetch_sources() {
    local name
    mkdir -p "$1"
    rm -f build/apt/amd64/*.dsc
    debian_12 amd64 source --download-only "${@:2}"
    for name in "${@:2}"; do
        if ! cmp -s build/apt/amd64/"$name"_*.dsc "$1/$name.dsc"; then
            rm -rf "${1:?}/$name"
            dpkg-source -q --no-check --no-copy -x build/apt/amd64/"$name"_*.dsc "$1/$name"
            cp build/apt/amd64/"$name"_*.dsc "$1/$name.dsc"
        fi
    done
}

# make_root ARCH FOLDER PACKAGE...: unpacks the packages and all that they need, with a record that dpkg-query can read.
make_root() {
    local root=$2 package name link
    rm -rf "$root" "build/apt/$1/archives"
    debian_12 "$1" install --download-only --no-install-recommends base-files "${@:3}"
    mkdir -p "$root/var/lib/dpkg/info"
    for package in "build/apt/$1"/archives/*.deb; do
        name=$(dpkg-deb --field "$package" Package)
        dpkg-deb --vextract "$package" "$root" | sed -e 's/^\.//' -e 's,^/$,/.,' -e 's,/$,,' >"$root/var/lib/dpkg/info/$name.list"
        { dpkg-deb --field "$package" | grep -v '^Multi-Arch:' && printf 'Status: install ok installed\n\n'; } \
            >>"$root/var/lib/dpkg/status"
    done
    # A link such as libz.so -> /lib/…/libz.so.1 would lead out of the root.
    find "$root/usr/lib" -type l -lname '/*' | while read -r link; do
        ln -sfr "$root$(readlink "$link")" "$link"
    done
}
