// Finds things in the libraries that the process has loaded, also those that it loaded for itself
// alone, as Python does with its extensions.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace timing::adapter {

struct Definition {
  void* address;
  std::string library;
};

/// Every library's own definition of the symbol, in the order in which they were loaded.
std::vector<Definition> definitions(const char* symbol);

/// Whether it is this library's.
bool is_own(const Definition& definition);

/// The definition that this library hides; null if there is none.
void* next_address(const char* symbol);
/// The definition that the program uses; null if there is none.
void* any_address(const char* symbol);

template <class Type>
Type* next_symbol(const char* symbol) {
  return reinterpret_cast<Type*>(next_address(symbol));
}
template <class Type>
Type* any_symbol(const char* symbol) {
  return reinterpret_cast<Type*>(any_address(symbol));
}

/// Where this library is.
std::filesystem::path own_folder();

/// The libraries that a library's file names, without loading it. None if it cannot be read.
std::vector<std::string> needed_by(const std::filesystem::path& library);

}  // namespace timing::adapter
