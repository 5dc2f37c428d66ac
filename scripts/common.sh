# shellcheck shell=bash
# Shared by the scripts here and in ci/. It changes to the root of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# shellcheck disable=SC2034
build_packages=(g++ gfortran cmake ninja-build mpich libmpich-dev libhdf5-dev libcli11-dev
  nlohmann-json3-dev libfmt-dev)

# install_packages NAME...: installs those Debian packages that are missing.
install_packages() {
  local name missing=() as_root=()
  if ! command -v apt-get >/dev/null; then
    echo "$0 is for Debian. On other systems, see docs/install.md." >&2
    exit 1
  fi
  for name in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null) == installed ]] || missing+=("$name")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# configure FOLDER [CMAKE OPTION]...: for MPICH, unless an option says otherwise.
configure() {
  local generator=()
  [[ -f $1/CMakeCache.txt ]] || generator=(-G Ninja)
  cmake -S . -B "$1" "${generator[@]}" -DMPI_EXECUTABLE_SUFFIX=.mpich "${@:2}"
}

# build FOLDER [TARGET]...
build() {
  cmake --build "$1" --parallel "$(nproc)" ${2:+--target "${@:2}"}
}
