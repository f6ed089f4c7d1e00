add_test(NAME structure/includes COMMAND bash tests/structure/includes_test.sh
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
add_test(NAME structure/modules COMMAND bash tests/structure/modules_test.sh
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
set_tests_properties(structure/modules PROPERTIES ENVIRONMENT "SIGHTLINE_BUILD=${PROJECT_BINARY_DIR}")

# A sanitizer or a coverage build adds calls and globals of its own to every object.
if(NOT SIGHTLINE_SANITIZE AND NOT CMAKE_C_FLAGS MATCHES "--coverage"
   AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  set(archives "")
  foreach(library IN ITEMS base math physics vision ai game sim bot)
    if(TARGET ${library})
      list(APPEND archives $<TARGET_FILE:${library}>)
    endif()
  endforeach()
  add_test(NAME structure/purity COMMAND bash tests/structure/purity_test.sh ${archives}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endif()
