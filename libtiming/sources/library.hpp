// Shared libraries that are found at run time.
#pragma once

#include <dlfcn.h>
#include <link.h>

#include <initializer_list>
#include <string>
#include <vector>

namespace timing::record {

/// A vendor's library, which stays loaded.
class Library {
 public:
  /// The first of these that loads.
  explicit Library(std::initializer_list<const char*> files) {
    for (const char* file : files) {
      if (handle_ == nullptr) handle_ = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
    }
  }

  template <class Function>
  bool find(Function*& function, const char* symbol) const {
    function = handle_ == nullptr ? nullptr : reinterpret_cast<Function*>(dlsym(handle_, symbol));
    return function != nullptr;
  }

 private:
  void* handle_ = nullptr;
};

/// What a library that is loaded already makes of the symbol. Null if it is not loaded.
inline void* address_in(const char* library, const char* symbol) {
  void* handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
  if (handle == nullptr) return nullptr;
  void* address = dlsym(handle, symbol);
  dlclose(handle);
  return address;
}

/// In the order of loading, with those that a plug-in has brought for itself alone.
inline std::vector<std::string> loaded_libraries() {
  std::vector<std::string> names;
  dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t, void* list) {
        if (*object->dlpi_name != '\0')
          static_cast<std::vector<std::string>*>(list)->emplace_back(object->dlpi_name);
        return 0;
      },
      &names);
  return names;
}

}  // namespace timing::record
