// A tool that NVTX loads through NVTX_INJECTION64_PATH. It prints what it gets.
#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>

#include <cinttypes>
#include <cstdio>
#include <deque>
#include <string>

namespace {

const char* keep(const char* text) {
  static auto& texts = *new std::deque<std::string>;
  return texts.emplace_back(text).c_str();
}

const char* register_string(const char* /*domain*/, const char* text) {
  std::printf("register %s\n", text);
  return keep(text);
}

nvtxRangeId_t start(const char* domain, const nvtxEventAttributes_t* range) {
  static nvtxRangeId_t last = 0;
  std::printf("start %" PRIu64 " %s:%s\n", ++last, domain, range->message.ascii);
  if (range->colorType == NVTX_COLOR_ARGB)
    std::fprintf(stderr, "%s is %08x\n", range->message.ascii, range->color);
  return last;
}

void end(const char* /*domain*/, nvtxRangeId_t range) { std::printf("end %" PRIu64 "\n", range); }

}  // namespace

extern "C" int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t export_table) {
  const auto* callbacks =
      static_cast<const NvtxExportTableCallbacks*>(export_table(NVTX_ETID_CALLBACKS));
  NvtxFunctionTable table = nullptr;
  unsigned size = 0;
  if (callbacks->GetModuleFunctionTable(NVTX_CB_MODULE_CORE2, &table, &size) == 0) return 0;
  const auto attach = [&](int id, auto* function) {
    *table[id] = reinterpret_cast<NvtxFunctionPointer>(reinterpret_cast<void (*)()>(function));
  };
  attach(NVTX_CBID_CORE2_DomainCreateA, keep);
  attach(NVTX_CBID_CORE2_DomainRegisterStringA, register_string);
  attach(NVTX_CBID_CORE2_DomainRangeStartEx, start);
  attach(NVTX_CBID_CORE2_DomainRangeEnd, end);
  return 1;
}
