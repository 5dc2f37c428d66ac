find_package(nlohmann_json REQUIRED)
timing_test(export timing_json timing_csv timing_callgrind timing_folded
  nlohmann_json::nlohmann_json)
