add_executable(lemma2 EXCLUDE_FROM_ALL lemma2.cpp)
target_link_libraries(lemma2 PRIVATE coterie)
