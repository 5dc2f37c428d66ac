find_package(nlohmann_json REQUIRED)

# The page's sources become string constants. A script may use those that stand before it.
set(script_files
  common.js table.js plot.js flame.js heat_paint.js heat.js run.js compare.js main.js)
set(page_script "")
foreach(file IN LISTS script_files)
  file(READ page/${file} text)
  string(APPEND page_script "${text}\n")
endforeach()
file(READ page/page.css page_style)
file(READ page/page.html page_frame)
configure_file(page/sources.hpp.in page_sources.hpp @ONLY)
list(TRANSFORM script_files PREPEND page/)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  ${script_files} page/page.css page/page.html)

timing_part(timing_html timing_text timing_analysis)
target_link_libraries(timing_html PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(timing_html PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
