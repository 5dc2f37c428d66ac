#include "libtiming/sources/energy_share.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "libtiming/profile/metric.hpp"
#include "libtiming/record/name_key.hpp"
#include "libtiming/sources/clock.hpp"
#include "libtiming/sources/waiting.hpp"

namespace timing::record {
namespace {

/// Processes on one counter.
constexpr std::size_t seats = 4000;
/// A member locks the byte with its seat's number, and this one while it uses the ledger. The
/// kernel frees such locks when a process dies, and does not hand them to a forked child.
constexpr std::size_t turn_byte = seats;
/// A member that was stopped during its turn must not hold up the others for long.
constexpr double patience_seconds = 5;

struct flock byte_lock(std::size_t byte, short type) {
  struct flock lock {};
  lock.l_type = type;
  lock.l_start = static_cast<off_t>(byte);
  lock.l_len = 1;
  return lock;
}

bool set_lock(const Descriptor& file, std::size_t byte, short type) {
  struct flock lock = byte_lock(byte, type);
  return fcntl(file.get(), F_SETLK, &lock) == 0;
}

}  // namespace

struct EnergyShare::Ledger {
  std::int64_t reading_uj = unknown;
  std::int64_t read_at_ns = 0;
  std::int64_t each_uj = 0;  ///< What a member since the beginning would have had.
  std::int64_t undivided_uj = 0;
  std::size_t next_check = 0;
  std::array<bool, seats> seated{};

  std::int64_t members() const { return std::count(seated.begin(), seated.end(), true); }
};

/// Sole use of the ledger, which is written back at the end.
class EnergyShare::Turn {
 public:
  Turn(const Descriptor& file, double seconds)
      : file_(file), held_(poll_for(seconds, [&] { return set_lock(file, turn_byte, F_WRLCK); })) {
    if (held_ && pread(file_.get(), &ledger, sizeof ledger, 0) != sizeof ledger) ledger = {};
  }
  ~Turn() {
    if (!held_) return;
    save();
    set_lock(file_, turn_byte, F_UNLCK);
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

  explicit operator bool() const { return held_; }
  bool save() const { return pwrite(file_.get(), &ledger, sizeof ledger, 0) == sizeof ledger; }

  Ledger ledger;

 private:
  const Descriptor& file_;
  bool held_;
};

bool EnergyShare::settle(Ledger& ledger) const {
  const auto reading = counter_.read_uj();
  if (!reading) return false;
  const std::int64_t members = ledger.members();
  if (members > 0 && ledger.reading_uj != unknown) {
    std::int64_t rise = *reading - ledger.reading_uj;
    // A counter that goes back without a range was reset.
    if (rise < 0) rise = std::max<std::int64_t>(0, rise + counter_.range_uj);
    ledger.undivided_uj += rise;
    ledger.each_uj += ledger.undivided_uj / members;
    ledger.undivided_uj %= members;
  }
  ledger.reading_uj = *reading;
  ledger.read_at_ns = clock::monotonic_ns();
  return true;
}

void EnergyShare::drop_if_dead(Ledger& ledger, std::size_t seat) const {
  struct flock lock = byte_lock(seat, F_WRLCK);
  if (ledger.seated[seat] && fcntl(file_.get(), F_GETLK, &lock) == 0 && lock.l_type == F_UNLCK)
    ledger.seated[seat] = false;
}

bool EnergyShare::take_seat(Ledger& ledger) {
  for (std::size_t seat = 0; seat < seats; ++seat) drop_if_dead(ledger, seat);
  if (ledger.members() == 0) ledger = {};
  settle(ledger);
  seat_ = std::find(ledger.seated.begin(), ledger.seated.end(), false) - ledger.seated.begin();
  if (seat_ == seats || !set_lock(file_, seat_, F_WRLCK)) return false;
  ledger.seated[seat_] = true;
  taken_uj_ = ledger.each_uj;
  return true;
}

bool EnergyShare::join() {
  path_ = fmt::format("/dev/shm/libtiming-energy-1-{}-{:016x}", geteuid(),
                      NameKey(counter_.identity).hash());
  // The last member to leave removes the file, perhaps while this process waits for its turn.
  for (int attempt = 0; attempt < 100; ++attempt) {
    file_ = Descriptor(open(path_.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600));
    struct stat status {};
    if (!file_ || fstat(file_.get(), &status) != 0 || status.st_uid != geteuid()) break;
    Turn turn(file_, patience_seconds);
    if (!turn || fstat(file_.get(), &status) != 0) break;
    if (status.st_nlink == 0) continue;
    if (take_seat(turn.ledger) && turn.save()) return true;
    break;
  }
  file_.close();
  note_energy_problem("cannot share a counter through /dev/shm, so it is left out");
  return false;
}

std::int64_t EnergyShare::take_uj(std::int64_t fresh_ns) {
  Turn turn(file_, fresh_ns == 0 ? patience_seconds : 0.02);
  if (!turn) return 0;
  Ledger& ledger = turn.ledger;
  // One other member a turn, so that the work on a node grows no faster than its processes.
  for (std::size_t tried = 0; tried < seats; ++tried) {
    const std::size_t seat = ++ledger.next_check % seats;
    if (!ledger.seated[seat] || seat == seat_) continue;
    drop_if_dead(ledger, seat);
    break;
  }
  if (fresh_ns == 0 || clock::monotonic_ns() - ledger.read_at_ns >= fresh_ns) settle(ledger);
  const std::int64_t before_uj = std::exchange(taken_uj_, ledger.each_uj);
  return std::max<std::int64_t>(0, taken_uj_ - before_uj);
}

std::int64_t EnergyShare::leave() {
  std::int64_t last_uj = 0;
  bool settled = false;
  if (Turn turn(file_, patience_seconds); turn) {
    Ledger& ledger = turn.ledger;
    for (std::size_t seat = 0; seat < seats; ++seat) {
      if (seat != seat_) drop_if_dead(ledger, seat);
    }
    settled = settle(ledger);
    last_uj = ledger.each_uj - taken_uj_ + std::exchange(ledger.undivided_uj, 0);
    ledger.seated[seat_] = false;
    set_lock(file_, seat_, F_UNLCK);
    if (ledger.members() == 0) unlink(path_.c_str());
  }
  file_.close();
  if (!settled) note_energy_problem("a counter could not be read at the end, so energy is too low");
  return std::max<std::int64_t>(0, last_uj);
}

}  // namespace timing::record
