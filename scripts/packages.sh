# shellcheck shell=bash
# Sourced by the other scripts. `need GROUP...` installs whatever of those groups is missing.

# The first of the given packages that is installed or, failing that, on offer.
first_available() {
    local name
    for name in "$@"; do
        if is_installed "$name"; then echo "$name" && return; fi
    done
    for name in "$@"; do
        if apt-cache show "$name" >/dev/null 2>&1; then echo "$name" && return; fi
    done
    echo "$1"
}

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

as_root() {
    if [[ $EUID == 0 ]]; then "$@"; else sudo "$@"; fi
}

# boost_package [-LIBRARY]. Debian 12 and Ubuntu 22.04 default to a Boost that is too old.
boost_package() {
    local version
    version=$(apt-cache show --no-all-versions libboost-dev 2>/dev/null | sed -n 's/^Version: //p' | head -n 1)
    if [[ -n $version ]] && dpkg --compare-versions "$version" ge 1.81; then
        # Not every release has an unversioned package for each library.
        echo "libboost${1:-}$(cut -d. -f1,2 <<<"$version")-dev"
    else
        echo "libboost${1:-}1.81-dev"
    fi
}

# Clang 16 wherever it can be had, whatever else is installed: the lint rules and the formatting are that version's.
# With no package lists yet it is presumed, so that `need` fetches them.
clang_suffix() {
    command -v apt-cache >/dev/null || return 0
    if apt-cache show clang-tidy-16 >/dev/null 2>&1 || ! compgen -G '/var/lib/apt/lists/*_Packages*' >/dev/null; then
        echo -16
    fi
}

packages_of() {
    local clang
    case $1 in
    build)
        echo g++ cmake ninja-build pkgconf esbuild "$(boost_package)" nlohmann-json3-dev libspdlog-dev libcli11-dev \
            libsqlite3-dev libpq-dev libnats-dev libssl-dev libutf8proc-dev libedit-dev prometheus-cpp-dev \
            zlib1g-dev libqrcodegencpp-dev libprotozero-dev liblemon-dev libncurses-dev libcurl4-openssl-dev \
            libjemalloc-dev libfido2-dev libpng-dev "$(boost_package -url)"
        ;;
    ssh) echo libssh-dev ;;
    node)
        command -v node >/dev/null || echo nodejs
        command -v npm >/dev/null || echo npm
        ;;
    test)
        echo "$(first_available catch2 libcatch2-dev)" librapidcheck-dev tmux strace sqlite3 openssl faketime \
            nginx-light caddy postgresql nats-server fonts-dejavu-core fonts-vlgothic util-linux python3 zsh fish \
            webkit2gtk-driver xvfb libssh-dev openssh-client ssh-audit python3-feedparser python3-websockets zbar-tools
        # Ubuntu has these only as snaps. There the page's tests ask for a browser, if they find none.
        grep -qx 'ID=ubuntu' /etc/os-release || echo chromium firefox-esr
        command -v promtool >/dev/null || first_available promtool prometheus
        ;;
    fuzz)
        clang=$(clang_suffix)
        echo "clang$clang" "libclang-rt$clang-dev"
        ;;
    lint)
        clang=$(clang_suffix)
        echo "clang-tidy$clang" "clang-format$clang" shellcheck git mypy flake8
        ;;
    package) echo dpkg-dev file ca-certificates ;;
    release) echo g++-aarch64-linux-gnu qemu-user-static lld-16 xz-utils ;;
    hosting) echo mmdebstrap buildah systemd-container qemu-user-static ;;
    esac
}

missing_packages() {
    local group name
    for group in "$@"; do
        for name in $(packages_of "$group"); do
            is_installed "$name" || echo "$name"
        done
    done
}

need() {
    local group missing
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here, so nothing is installed for you. By their Debian names, this step needs:" >&2
        for group in "$@"; do packages_of "$group" 2>/dev/null; done | xargs | fold -s >&2
        return
    fi
    [[ -n $(missing_packages "$@") ]] || return 0
    as_root apt-get update -qq >&2
    mapfile -t missing < <(missing_packages "$@") # Again, since the choices depend on the package lists.
    ((${#missing[@]} > 0)) || return 0
    echo "Installing ${missing[*]}" >&2
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Installs the npm packages of a folder, unless they are as its lock file says.
need_npm() {
    need node
    if ! cmp -s "$1/package-lock.json" "$1/node_modules/.installed"; then
        (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2)
        cp "$1/package-lock.json" "$1/node_modules/.installed"
    fi
}

# The megabytes of memory that the machine has, or the limit of its container if that is less.
memory_mb() {
    local groups=(/sys/fs/cgroup{,"$(sed -n 's/^0:://p' /proc/self/cgroup)"}/memory.max
        /sys/fs/cgroup/memory{,"$(sed -n 's/^[0-9]*:memory://p' /proc/self/cgroup)"}/memory.limit_in_bytes)
    { awk '/^MemTotal/ { printf "%.0f\n", $2 * 1024 }' /proc/meminfo && { grep -shx '[0-9]*' "${groups[@]}" || true; }; } |
        sort -n | awk 'NR == 1 { printf "%.0f\n", $1 / 1000000 }'
}

# How many compilers to run at once: one for each core, but no more than fit in memory. The largest takes 2.6 GB.
build_jobs() {
    local fit=$(($(memory_mb) / 2600))
    echo $((fit < 1 ? 1 : fit < $(nproc) ? fit : $(nproc)))
}

# The option that tells CMake whether even one compiler must save memory.
memory_option() {
    echo "-DMARIENBAD_LITTLE_MEMORY=$(($(memory_mb) < 3500))"
}
