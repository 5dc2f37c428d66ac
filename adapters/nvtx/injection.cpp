// Records a program's NVTX ranges. Every copy of NVTX in a process loads the library named in
// NVTX_INJECTION64_PATH, and lets it fill a table of functions.
#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>

#include <bit>
#include <codecvt>
#include <locale>
#include <set>
#include <string>

#include "adapters/ranges/detached.hpp"
#include "adapters/ranges/host_call.hpp"
#include "adapters/ranges/nested.hpp"

using namespace timing;
using ranges::for_host;

namespace {

/// libtiming's outgoing ranges, which are regions already.
constexpr std::string_view own_domain = "libtiming";

/// The handle of a domain or a registered string is the address of its text. Equal texts have one
/// handle, as NVTX wants for domains, so registering again takes no more memory.
template <class Handle>
Handle handle_for(std::string_view text) {
  static auto& texts = *new std::set<std::string, std::less<>>;
  const auto lock = record::lock_run();
  return std::bit_cast<Handle>(&*texts.emplace(text).first);
}

std::string_view text_of(const void* handle) {
  return handle != nullptr ? *static_cast<const std::string*>(handle) : std::string_view();
}

std::string_view narrow(const char* text) { return text != nullptr ? text : ""; }

std::string narrow(const wchar_t* text) {
  if (text == nullptr) return "";
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"  // Nothing else ignores the locale.
  return std::wstring_convert<std::codecvt_utf8<wchar_t>>("(not Unicode)").to_bytes(text);
#pragma GCC diagnostic pop
}

/// PyTorch's emit_nvtx numbers every call: "aten::mm, seq = 7, op_id = 12, sizes = [[2, 3]]".
std::string_view without_call_details(std::string_view message) {
  for (auto at = message.find(','); at != std::string_view::npos; at = message.find(',', at + 1)) {
    for (const std::string_view mark : {", seq = ", ", op_id = ", ", sizes = "}) {
      if (message.substr(at).starts_with(mark)) return message.substr(0, at);
    }
  }
  return message;
}

/// Calls `use` with the range's name as a timer.
template <class Use>
auto with_name(nvtxDomainHandle_t domain, std::string_view message, Use use) {
  message = message.empty() ? "(unnamed)" : without_call_details(message);
  if (domain == nullptr) return use(message);
  return use(std::string(text_of(domain)).append(":").append(message));
}

template <class Letter, class Use>
auto with_name(nvtxDomainHandle_t domain, const Letter* message, Use use) {
  return with_name(domain, std::string_view(narrow(message)), use);
}

template <class Use>
auto with_name(nvtxDomainHandle_t domain, const nvtxEventAttributes_t* event, Use use) {
  switch (event != nullptr ? event->messageType : NVTX_MESSAGE_UNKNOWN) {
    case NVTX_MESSAGE_TYPE_ASCII:
      return with_name(domain, event->message.ascii, use);
    case NVTX_MESSAGE_TYPE_UNICODE:
      return with_name(domain, event->message.unicode, use);
    case NVTX_MESSAGE_TYPE_REGISTERED:
      return with_name(domain, text_of(event->message.registered), use);
    default:
      return with_name(domain, std::string_view(), use);
  }
}

template <class Message>
int push_in(nvtxDomainHandle_t domain, const Message* message) noexcept {
  if (text_of(domain) == own_domain) return NVTX_NO_PUSH_POP_TRACKING;
  return for_host([&] {
    return with_name(domain, message,
                     [&](std::string_view name) { return ranges::push(domain, name); });
  });
}

int pop_in(nvtxDomainHandle_t domain) noexcept {
  if (text_of(domain) == own_domain) return NVTX_NO_PUSH_POP_TRACKING;
  return for_host([&] { return ranges::pop(domain, "nvtxRangePop"); });
}

template <class Message>
nvtxRangeId_t start_in(nvtxDomainHandle_t domain, const Message* message) noexcept {
  if (text_of(domain) == own_domain) return 0;
  return for_host([&] { return with_name(domain, message, ranges::begin); });
}

void end_in(nvtxDomainHandle_t /*domain*/, nvtxRangeId_t range) noexcept {
  record::guarded([&] { ranges::end(range, "nvtxRangeEnd"); });
}

template <class Message>
int push(const Message* message) noexcept {
  return push_in(nullptr, message);
}
int pop() noexcept { return pop_in(nullptr); }
template <class Message>
nvtxRangeId_t start(const Message* message) noexcept {
  return start_in(nullptr, message);
}
void end(nvtxRangeId_t range) noexcept { end_in(nullptr, range); }

template <class Letter>
nvtxDomainHandle_t create_domain(const Letter* name) noexcept {
  return for_host([&] { return handle_for<nvtxDomainHandle_t>(narrow(name)); });
}

template <class Letter>
nvtxStringHandle_t register_string(nvtxDomainHandle_t /*domain*/, const Letter* text) noexcept {
  return for_host([&] { return handle_for<nvtxStringHandle_t>(narrow(text)); });
}

/// One of NVTX's tables. An older NVTX has fewer entries, or lacks the table.
class Module {
 public:
  Module(const NvtxExportTableCallbacks& callbacks, NvtxCallbackModule module) {
    if (callbacks.GetModuleFunctionTable(module, &table_, &size_) == 0) size_ = 0;
  }

  template <class Function>
  void set(unsigned entry, Function* function) const {
    if (entry < size_) *table_[entry] = reinterpret_cast<NvtxFunctionPointer>(function);
  }

 private:
  NvtxFunctionTable table_ = nullptr;
  unsigned size_ = 0;
};

}  // namespace

extern "C" [[gnu::visibility("default")]] int InitializeInjectionNvtx2(
    NvtxGetExportTableFunc_t get_table) {
  const auto* callbacks =
      static_cast<const NvtxExportTableCallbacks*>(get_table(NVTX_ETID_CALLBACKS));
  if (callbacks == nullptr) return 0;

  const Module core(*callbacks, NVTX_CB_MODULE_CORE);
  core.set(NVTX_CBID_CORE_RangePushA, &push<char>);
  core.set(NVTX_CBID_CORE_RangePushW, &push<wchar_t>);
  core.set(NVTX_CBID_CORE_RangePushEx, &push<nvtxEventAttributes_t>);
  core.set(NVTX_CBID_CORE_RangePop, &pop);
  core.set(NVTX_CBID_CORE_RangeStartA, &start<char>);
  core.set(NVTX_CBID_CORE_RangeStartW, &start<wchar_t>);
  core.set(NVTX_CBID_CORE_RangeStartEx, &start<nvtxEventAttributes_t>);
  core.set(NVTX_CBID_CORE_RangeEnd, &end);

  const Module domains(*callbacks, NVTX_CB_MODULE_CORE2);
  domains.set(NVTX_CBID_CORE2_DomainCreateA, &create_domain<char>);
  domains.set(NVTX_CBID_CORE2_DomainCreateW, &create_domain<wchar_t>);
  domains.set(NVTX_CBID_CORE2_DomainRegisterStringA, &register_string<char>);
  domains.set(NVTX_CBID_CORE2_DomainRegisterStringW, &register_string<wchar_t>);
  domains.set(NVTX_CBID_CORE2_DomainRangePushEx, &push_in<nvtxEventAttributes_t>);
  domains.set(NVTX_CBID_CORE2_DomainRangePop, &pop_in);
  domains.set(NVTX_CBID_CORE2_DomainRangeStartEx, &start_in<nvtxEventAttributes_t>);
  domains.set(NVTX_CBID_CORE2_DomainRangeEnd, &end_in);
  return 1;
}
