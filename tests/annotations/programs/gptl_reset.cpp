// Resets GPTL's timers at every step, while another thread times too. It prints their counts.
#include <barrier>
#include <cstdio>
#include <string>
#include <thread>

extern "C" {
int GPTLinitialize();
int GPTLstart(const char* name);
int GPTLstop(const char* name);
int GPTLreset();
int GPTLget_count(const char* name, int thread, int* count);
int GPTLget_memusage(float* megabytes);
}

namespace {

constexpr int steps = 300;

void time_calls(int calls) {
  for (int timer = 0; timer < 1000; ++timer) {
    const std::string name = std::to_string(timer);
    for (int call = 0; call < calls; ++call) {
      GPTLstart(name.c_str());
      GPTLstop(name.c_str());
    }
  }
}

void print_counts() {
  for (const int thread : {0, 1}) {
    int count = -1;
    GPTLget_count("7", thread, &count);
    std::printf("%d ", count);
  }
}

}  // namespace

int main() {
  GPTLinitialize();
  std::barrier turn(2);
  const std::jthread worker([&] {
    for (int step = 0; step < steps; ++step) {
      time_calls(2);
      turn.arrive_and_wait();
      turn.arrive_and_wait();
    }
  });
  float first_mb = 0;
  float last_mb = 0;
  for (int step = 0; step < steps; ++step) {
    time_calls(1);
    turn.arrive_and_wait();
    GPTLget_memusage(step == 0 ? &first_mb : &last_mb);
    if (step >= steps - 2) print_counts();
    if (step < steps - 1 && GPTLreset() != 0) return 1;
    if (step == steps - 2) print_counts();
    turn.arrive_and_wait();
  }
  // A tree for each step would take 200 MB.
  std::puts(last_mb - first_mb < 50 ? "flat" : "growing");
}
