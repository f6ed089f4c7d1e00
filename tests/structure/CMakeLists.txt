add_test(NAME structure/includes COMMAND bash tests/structure/includes_test.sh
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")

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
