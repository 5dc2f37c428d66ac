find_package(nlohmann_json REQUIRED)
timing_part(timing_json timing_text)
target_link_libraries(timing_json PRIVATE nlohmann_json::nlohmann_json)
