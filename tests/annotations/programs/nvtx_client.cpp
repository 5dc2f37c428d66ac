// NVTX ranges of every kind, in simulated time.
#include <nvtx3/nvToolsExt.h>
#include <timing/testing.h>

#include <atomic>
#include <cstdio>
#include <thread>

namespace {

std::atomic<std::int64_t> seconds = 0;
std::int64_t now_ns() { return seconds * 1'000'000'000; }

nvtxEventAttributes_t event(nvtxMessageType_t type, nvtxMessageValue_t message) {
  nvtxEventAttributes_t attributes{};
  attributes.version = NVTX_VERSION;
  attributes.size = sizeof attributes;
  attributes.messageType = type;
  attributes.message = message;
  return attributes;
}

void nested() {
  const int outer = nvtxRangePushA("outer");
  const int inner = nvtxRangePushW(L"größe");
  seconds += 1;
  std::printf("levels %d %d %d\n", outer, inner, nvtxRangePop());
  for (const char* name : {"aten::mm, seq = 1, op_id = 4", "aten::mm, op_id = 5, sizes = [[2]]"}) {
    const auto operation = event(NVTX_MESSAGE_TYPE_ASCII, {.ascii = name});
    nvtxRangePushEx(&operation);
    seconds += 1;
    nvtxRangePop();
  }
  timing_start("own");
  timing_stop("own");

  // Each domain has its own stack, so this range outlives "outer".
  nvtxDomainHandle_t domain = nvtxDomainCreateA("solver");
  const auto sweep = event(NVTX_MESSAGE_TYPE_REGISTERED,
                           {.registered = nvtxDomainRegisterStringW(domain, L"sweep")});
  nvtxDomainRangePushEx(domain, &sweep);
  seconds += 1;
  nvtxRangePop();
  seconds += 2;
  nvtxDomainRangePop(nvtxDomainCreateW(L"solver"));
  nvtxRangePop();
}

void detached() {
  const nvtxRangeId_t first = nvtxRangeStartA("request");
  seconds += 1;
  const nvtxRangeId_t second = nvtxRangeStartW(L"request");
  seconds += 2;
  std::thread([=] { nvtxRangeEnd(first); }).join();
  seconds += 4;
  nvtxRangeEnd(second);
  nvtxDomainRangeStartEx(nvtxDomainCreateA("io"), nullptr);
  seconds += 5;
}

}  // namespace

int main() {
  timing_set_clock(now_ns, now_ns);
  nested();
  detached();
}
