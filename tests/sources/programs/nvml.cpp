// Stands in for NVML. STAND_IN_GPUS has a letter for each GPU that the process sees, and GPU a has
// its millijoules in the file gpu_a.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>

namespace {

const char* letters() { return std::getenv("STAND_IN_GPUS"); }
std::filesystem::path file_of(const char* gpu) {
  return std::filesystem::absolute(std::string("gpu_") + *gpu);
}

}  // namespace

extern "C" {

int nvmlInit_v2() { return letters() == nullptr ? 9 : 0; }

int nvmlDeviceGetCount_v2(unsigned* count) {
  *count = std::strlen(letters());
  return 0;
}

int nvmlDeviceGetHandleByIndex_v2(unsigned index, const char** gpu) {
  *gpu = letters() + index;
  return 0;
}

int nvmlDeviceGetUUID(const char* gpu, char* uuid, unsigned size) {
  std::snprintf(uuid, size, "GPU-%zx", hash_value(file_of(gpu)));
  return 0;
}

int nvmlDeviceGetTotalEnergyConsumption(const char* gpu, unsigned long long* millijoules) {
  return std::ifstream(file_of(gpu)) >> *millijoules ? 0 : 3;
}
}
