program gpu
  use, intrinsic :: iso_c_binding, only: c_intptr_t, c_null_ptr
  use libtiming
  implicit none
  character(20) :: padded = 'default'

  call timing_gpu_start(padded)
  call timing_gpu_stop('default')
  call timing_gpu_start('integer', 7_c_intptr_t)
  call timing_gpu_stop('integer', 7_c_intptr_t)
  call timing_gpu_start('pointer', c_null_ptr)
  call timing_gpu_stop('pointer', c_null_ptr)
  call timing_gpu_flush()
end program
