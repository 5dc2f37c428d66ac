// Simulated ranks share a process, so each one's memory is counted in operator new.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <new>
#include <simgrid/s4u/Actor.hpp>

#include "benchmarks/scale/scale.hpp"

namespace {

struct Account {
  std::size_t bytes = 0;
  std::size_t peak = 0;
};

/// Stands before each block.
struct alignas(std::max_align_t) Receipt {
  Account* account;
  std::size_t bytes;
};

/// Actors take turns on one thread. The first account is the simulator's own.
Account& current_account() {
  static std::array<Account, 1 << 16> accounts;
  const auto* actor = simgrid::s4u::Actor::self();
  return accounts.at(actor == nullptr ? 0 : actor->get_pid());
}

}  // namespace

void* operator new(std::size_t bytes) {
  Account& account = current_account();
  void* block = std::malloc(sizeof(Receipt) + bytes);
  if (block == nullptr) throw std::bad_alloc();
  account.bytes += bytes;
  account.peak = std::max(account.peak, account.bytes);
  return new (block) Receipt{&account, bytes} + 1;
}

void operator delete(void* data) noexcept {
  if (data == nullptr) return;
  Receipt* receipt = static_cast<Receipt*>(data) - 1;
  receipt->account->bytes -= receipt->bytes;
  std::free(receipt);
}

void operator delete(void* data, std::size_t /*bytes*/) noexcept { operator delete(data); }

double timing::bench::peak_megabytes() { return static_cast<double>(current_account().peak) / 1e6; }
