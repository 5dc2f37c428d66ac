#!/usr/bin/env bash
# check.sh ROUTE: gets libtiming by that route, then builds and runs programs outside the checkout.
# The variables in capitals come from CMakeLists.txt.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -r "$SOURCE/tests/install/consumer" .
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1

# run_programs SUMMARY PROGRAM...: each must say only where its result is, and that have its calls.
run_programs() {
  for program in "${@:2}"; do
    rm -f r.h5
    TIMING_OUTPUT=r.h5 "$MPIEXEC" -n 2 "$program" 2>messages
    diff <(grep libtiming: messages) <(echo "libtiming: wrote $(pwd -P)/r.h5")
    "$1" r.h5 >table
    grep '2 ranks' table
    grep -E '^solve +7 ' table
  done
}

build_consumer() {
  cmake -S consumer -B out -G "$GENERATOR" "$@"
  cmake --build out --parallel "$(nproc)"
}

use_with_cmake() {
  build_consumer -DCMAKE_PREFIX_PATH="$1"
  run_programs "$1/bin/timing-summary" out/in_{cpp,c,fortran}
  TIMING_WRITER=$1/$LIBDIR/libtiming/timing-writer run_programs "$1/bin/timing-summary" out/in_static
}

use_with_pkg_config() {
  local flags
  read -ra flags < <(PKG_CONFIG_PATH=$1/$LIBDIR/pkgconfig pkg-config --cflags --libs timing-mpi)
  "$MPICXX" consumer/main.cpp "${flags[@]}" -o in_cpp
  "$MPICC" -std=c99 -Wall -Wextra -Werror consumer/main.c "${flags[@]}" -o in_c
  read -ra flags < <(PKG_CONFIG_PATH=$1/$LIBDIR/pkgconfig pkg-config --cflags --libs timing-fortran timing-mpi)
  "$MPIFORT" consumer/main.f90 "${flags[@]}" -o in_fortran
  run_programs "$1/bin/timing-summary" ./in_{cpp,c,fortran}
}

check_exports() {
  readelf -d "$1/libtiming.so" | grep -F '[libtiming.so.0]'
  nm -D --defined-only "$1/libtiming.so" >symbols
  grep ' timing_start@@LIBTIMING_0$' symbols
  if grep -vE ' (timing_[a-z_]+@@)?LIBTIMING_0$|LIBTIMING_PRIVATE_' symbols; then exit 1; fi
}

case $1 in
moved)
  cmake --install "$BUILD" --prefix "$work/first" >/dev/null
  mv first moved
  check_exports "moved/$LIBDIR"
  use_with_cmake "$work/moved"
  use_with_pkg_config "$work/moved"
  ;;
module)
  cmake --install "$BUILD" --prefix "$work/first" >/dev/null
  mv first moved
  unset MANPATH
  eval "$(MODULEPATH=$work/moved/share/modulefiles "$MODULECMD" bash load libtiming)"
  # Without the empty entry, man would find no page but ours.
  [[ $MANPATH == */moved/share/man: ]]
  "$MPICC" consumer/main.c -ltiming_mpi -ltiming -o in_c
  run_programs timing-summary ./in_c
  ;;
tarball)
  cpack --config "$BUILD/CPackConfig.cmake" -G TGZ -B packages
  mkdir unpacked
  tar xf packages/*.tar.gz -C unpacked --strip-components 1
  use_with_pkg_config "$work/unpacked"
  ;;
deb)
  cpack --config "$BUILD/CPackConfig.cmake" -G DEB -B packages
  dpkg-deb --field packages/*.deb Depends | grep libfmt
  dpkg-deb --extract packages/*.deb unpacked
  use_with_pkg_config "$work/unpacked/usr"
  ;;
fetch)
  # A repository of the files as they are now, committed or not.
  git init -q -b main repository
  git -C repository --work-tree "$SOURCE" add -A
  git -C repository -c user.name=test -c user.email=test@example.invalid commit -qm Snapshot
  build_consumer -DREPOSITORY="file://$work/repository" -DMPI_C_COMPILER="$MPICC" \
    -DMPI_CXX_COMPILER="$MPICXX" -DMPI_Fortran_COMPILER="$MPIFORT"
  run_programs out/_deps/timing-build/bin/timing-summary out/in_{cpp,c,fortran,static}
  ;;
without_mpi)
  cmake -S "$SOURCE" -B out -G "$GENERATOR" -DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON -DTIMING_TESTS=OFF \
    -DCMAKE_BUILD_TYPE=None
  cmake --build out --parallel "$(nproc)" --target timing-summary
  out/bin/timing-summary "$SOURCE/tests/hdf5/format_1.h5" | grep ranks
  ;;
*) exit 2 ;;
esac
