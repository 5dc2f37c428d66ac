"""Spack recipe. docs/install.md says how to use it on a checkout."""

from spack.package import depends_on, variant, version
from spack_repo.builtin.build_systems.cmake import CMakePackage


class Libtiming(CMakePackage):  # type: ignore[misc]
    """Always-on timing for MPI programs."""

    has_code = False

    version("main")

    variant("mpi", default=True, description="Reduce at MPI_Finalize")
    variant("fortran", default=True, description="Build the Fortran module and adapters")

    depends_on("c", type="build")
    depends_on("cxx", type="build")
    depends_on("fortran", type="build", when="+fortran")
    depends_on("cmake@3.22:", type="build")
    depends_on("cli11@2.1:", type="build")
    depends_on("nlohmann-json@3.11:", type="build")
    depends_on("doctest", type="test")
    depends_on("fmt@9: +pic")
    # Either kind serves, so a program with parallel HDF5 can depend on libtiming.
    depends_on("hdf5@1.10.3:")
    depends_on("hdf5 ~mpi", when="~mpi")
    depends_on("mpi", when="+mpi")

    def cmake_args(self) -> list[str]:
        return [
            self.define_from_variant("TIMING_MPI", "mpi"),
            self.define_from_variant("TIMING_FORTRAN", "fortran"),
            self.define("TIMING_TESTS", self.run_tests),
        ]
