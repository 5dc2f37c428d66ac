// A real GPU through the driver API, with a kernel that runs for a given time. It needs no toolkit.
#pragma once

#include <dlfcn.h>

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>

namespace timing::test {

inline constexpr const char* no_gpu = "skipped: this machine has no CUDA device";

/// Null if there is no driver.
inline void* driver_symbol(const char* name) {
  static void* const library = dlopen("libcuda.so.1", RTLD_NOW);
  return library == nullptr ? nullptr : dlsym(library, name);
}

/// A function of the driver. Its arguments must have the widths that the driver expects.
class DriverCall {
 public:
  explicit DriverCall(const char* name) : name_(name), function_(driver_symbol(name)) {}

  template <class... Arguments>
  int status(Arguments... arguments) const {
    return function_ == nullptr ? -1
                                : reinterpret_cast<int (*)(Arguments...)>(function_)(arguments...);
  }
  template <class... Arguments>
  void operator()(Arguments... arguments) const {
    if (const int error = status(arguments...))
      throw std::runtime_error(name_ + (" gave error " + std::to_string(error)));
  }

 private:
  const char* name_;
  void* function_;
};

inline bool has_gpu() {
  int count = 0;
  return DriverCall("cuInit").status(0U) == 0 &&
         DriverCall("cuDeviceGetCount").status(&count) == 0 && count > 0;
}

/// Makes the first device's primary context current.
inline void use_primary_context() {
  void* context = nullptr;
  DriverCall("cuDevicePrimaryCtxRetain")(&context, 0);
  DriverCall("cuCtxSetCurrent")(context);
}

inline void* new_stream(unsigned flags = 0) {
  void* stream = nullptr;
  DriverCall("cuStreamCreate")(&stream, flags);
  return stream;
}

/// Belongs to the context that is current.
class Spinner {
 public:
  Spinner() {
    void* module = nullptr;
    DriverCall("cuModuleLoadData")(&module, source);
    DriverCall("cuModuleGetFunction")(&kernel_, module, "spin");
    launch(0, nullptr);
    DriverCall("cuCtxSynchronize")();
  }

  void launch(std::uint64_t ns, void* stream) const {
    std::array<void*, 1> arguments{&ns};
    launch_(kernel_, 1U, 1U, 1U, 1U, 1U, 1U, 0U, stream, arguments.data(), nullptr);
  }

 private:
  static constexpr const char* source = R"(
    .version 7.0
    .target sm_75
    .address_size 64
    .visible .entry spin(.param .u64 length) {
      .reg .u64 end, now;
      .reg .pred running;
      ld.param.u64 end, [length];
      mov.u64 now, %globaltimer;
      add.u64 end, end, now;
    again:
      mov.u64 now, %globaltimer;
      setp.lt.u64 running, now, end;
      @running bra again;
      ret;
    })";

  void* kernel_ = nullptr;
  DriverCall launch_{"cuLaunchKernel"};
};

}  // namespace timing::test
