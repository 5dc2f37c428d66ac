timing_test(html timing_html timing_hdf5)
add_dependencies(test_html timing-summary)

# These cases are skipped in the test above.
find_program(TIMING_CHROMIUM NAMES chromium chromium-browser google-chrome)
target_compile_definitions(test_html PRIVATE TIMING_CHROMIUM="${TIMING_CHROMIUM}")
add_test(NAME html_browser COMMAND test_html --no-skip --test-suite=browser)
set_tests_properties(html_browser PROPERTIES TIMEOUT 900)
if(NOT TIMING_CHROMIUM)
  set_tests_properties(html_browser PROPERTIES DISABLED ON)
endif()
