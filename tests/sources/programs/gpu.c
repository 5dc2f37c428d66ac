/* Also built with TIMING_DISABLE and no library. */
#include <timing/gpu.h>

int main(void) {
  void* stream = NULL;
  size_t padded = 9;
  size_t cut = 7;
  size_t whole = 5;
  timing_id id = 0;
  timing_gpu_start("plain", stream);
  timing_gpu_stop("plain", stream);
  timing_gpu_start_n("counted  ", padded, stream);
  timing_gpu_stop_n("counted, and more", cut, stream);
  id = timing_gpu_start_n("by id", whole, stream);
  timing_gpu_stop_id(id, stream);
  timing_gpu_flush();
  return 0;
}
