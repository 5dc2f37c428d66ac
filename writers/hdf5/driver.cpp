#include "writers/hdf5/driver.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <limits>
#include <new>

#if __has_include(<H5FDdevelop.h>)
#include <H5FDdevelop.h>
#endif

namespace timing::hdf5 {
namespace {

struct Settings {
  Storage* storage;
};

struct OpenFile {
  H5FD_t base;  // HDF5 sees only this.
  Storage* storage;
  haddr_t allocated;
};

OpenFile& ours(H5FD_t* file) { return *reinterpret_cast<OpenFile*>(file); }
const OpenFile& ours(const H5FD_t* file) { return *reinterpret_cast<const OpenFile*>(file); }

H5FD_t* open_file(const char* /*name*/, unsigned /*flags*/, hid_t access, haddr_t /*limit*/) {
  const auto* settings = static_cast<const Settings*>(H5Pget_driver_info(access));
  if (settings == nullptr) return nullptr;
  return reinterpret_cast<H5FD_t*>(new (std::nothrow) OpenFile{{}, settings->storage, 0});
}

herr_t read_bytes(H5FD_t* file, H5FD_mem_t /*kind*/, hid_t /*transfer*/, haddr_t address,
                  std::size_t size, void* buffer) {
  Storage& storage = *ours(file).storage;
  auto* bytes = static_cast<char*>(buffer);
  std::size_t done = 0;
  while (done < size) {
    const ssize_t got =
        ::pread(storage.descriptor, bytes + done, size - done, static_cast<off_t>(address + done));
    if (got == 0) break;
    if (got > 0) {
      done += static_cast<std::size_t>(got);
    } else if (errno != EINTR) {
      if (storage.error == 0) storage.error = errno;
      return -1;
    }
  }
  std::memset(bytes + done, 0, size - done);  // HDF5 may read ahead, past the end.
  return 0;
}

herr_t write_bytes(H5FD_t* file, H5FD_mem_t /*kind*/, hid_t /*transfer*/, haddr_t address,
                   std::size_t size, const void* buffer) {
  Storage& storage = *ours(file).storage;
  for (std::size_t done = 0; done < size && storage.error == 0;) {
    const ssize_t put = ::pwrite(storage.descriptor, static_cast<const char*>(buffer) + done,
                                 size - done, static_cast<off_t>(address + done));
    if (put > 0) {
      done += static_cast<std::size_t>(put);
      storage.size = std::max<std::uint64_t>(storage.size, address + done);
    } else if (put == 0 || errno != EINTR) {
      storage.error = put == 0 ? ENOSPC : errno;
    }
  }
  return 0;
}

herr_t fit_size(H5FD_t* file, hid_t /*transfer*/, hbool_t /*closing*/) {
  Storage& storage = *ours(file).storage;
  const haddr_t size = ours(file).allocated;
  if (storage.error != 0 || storage.size == size) return 0;
  if (::ftruncate(storage.descriptor, static_cast<off_t>(size)) != 0) storage.error = errno;
  storage.size = size;
  return 0;
}

hid_t register_driver() {
  H5FD_class_t driver{};
#ifdef H5FD_CLASS_VERSION
  driver.version = H5FD_CLASS_VERSION;
  driver.value = 511;  // From the range that is never given to a public driver.
#endif
  driver.name = "libtiming";
  driver.maxaddr = std::numeric_limits<off_t>::max();
  driver.fc_degree = H5F_CLOSE_WEAK;
  driver.fapl_size = sizeof(Settings);
  driver.open = open_file;
  driver.close = [](H5FD_t* file) -> herr_t {
    delete &ours(file);
    return 0;
  };
  driver.query = [](const H5FD_t*, unsigned long* features) -> herr_t {
    *features = H5FD_FEAT_AGGREGATE_METADATA | H5FD_FEAT_ACCUMULATE_METADATA;
    return 0;
  };
  driver.get_eoa = [](const H5FD_t* file, H5FD_mem_t) { return ours(file).allocated; };
  driver.set_eoa = [](H5FD_t* file, H5FD_mem_t, haddr_t end) -> herr_t {
    ours(file).allocated = end;
    return 0;
  };
  driver.get_eof = [](const H5FD_t* file, H5FD_mem_t) -> haddr_t {
    return ours(file).storage->size;
  };
  driver.read = read_bytes;
  driver.write = write_bytes;
  driver.truncate = fit_size;
  const H5FD_mem_t free_lists[] = H5FD_FLMAP_DICHOTOMY;
  std::copy(std::begin(free_lists), std::end(free_lists), driver.fl_map);
  return check(H5FDregister(&driver));
}

}  // namespace

Handle access_through(Storage& storage) {
  static const hid_t driver = register_driver();
  Handle access(H5Pcreate(H5P_FILE_ACCESS));
  const Settings settings{&storage};
  check(H5Pset_driver(access, driver, &settings));
  return access;
}

}  // namespace timing::hdf5
