#include "adapters/shared/loaded.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <unistd.h>

#include <algorithm>

#include "libtiming/sources/library.hpp"
#include "writers/files/descriptor.hpp"

namespace timing::adapter {
namespace {

std::string library_of(const void* address) {
  Dl_info info{};
  return dladdr(address, &info) != 0 && info.dli_fname != nullptr ? info.dli_fname : "";
}

std::string own_library() {
  static const char here = 0;
  return library_of(&here);
}

void* defined_in(const std::string& library, const char* symbol) {
  void* address = record::address_in(library.c_str(), symbol);
  return address != nullptr && library_of(address) == library ? address : nullptr;
}

/// None if the file does not hold them.
template <class Item>
std::vector<Item> read_items(const Descriptor& file, std::size_t offset, std::size_t bytes) {
  constexpr std::size_t most_bytes = 1U << 24U;
  std::vector<Item> items(std::min(bytes, most_bytes) / sizeof(Item));
  const ssize_t got =
      pread(file.get(), items.data(), items.size() * sizeof(Item), static_cast<off_t>(offset));
  if (got != static_cast<ssize_t>(bytes)) items.clear();
  return items;
}

}  // namespace

std::vector<Definition> definitions(const char* symbol) {
  std::vector<Definition> found;
  for (const std::string& library : record::loaded_libraries()) {
    if (void* address = defined_in(library, symbol)) found.push_back({address, library});
  }
  return found;
}

bool is_own(const Definition& definition) { return definition.library == own_library(); }

void* next_address(const char* symbol) {
  if (void* address = dlsym(RTLD_NEXT, symbol)) return address;
  const std::vector<std::string> all = record::loaded_libraries();
  const auto own = std::find(all.begin(), all.end(), own_library());
  for (auto library = own; library != all.end(); ++library) {
    void* address = library != own ? defined_in(*library, symbol) : nullptr;
    if (address != nullptr) return address;
  }
  return nullptr;
}

void* any_address(const char* symbol) {
  void* address = dlsym(RTLD_DEFAULT, symbol);
  return address != nullptr ? address : next_address(symbol);
}

std::filesystem::path own_folder() { return std::filesystem::path(own_library()).parent_path(); }

std::vector<std::string> needed_by(const std::filesystem::path& library) {
  const Descriptor file(library, O_RDONLY);
  const auto header = read_items<ElfW(Ehdr)>(file, 0, sizeof(ElfW(Ehdr)));
  if (header.empty()) return {};
  const auto sections =
      read_items<ElfW(Shdr)>(file, header[0].e_shoff, header[0].e_shnum * sizeof(ElfW(Shdr)));
  std::vector<std::string> names;
  for (const auto& section : sections) {
    if (section.sh_type != SHT_DYNAMIC || section.sh_link >= sections.size()) continue;
    const auto& strings = sections[section.sh_link];
    std::vector<char> text = read_items<char>(file, strings.sh_offset, strings.sh_size);
    text.push_back('\0');
    for (const auto& entry : read_items<ElfW(Dyn)>(file, section.sh_offset, section.sh_size)) {
      if (entry.d_tag == DT_NEEDED && entry.d_un.d_val < text.size())
        names.emplace_back(&text[entry.d_un.d_val]);
    }
  }
  return names;
}

}  // namespace timing::adapter
