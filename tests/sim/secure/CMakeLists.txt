sightline_tests(. LINKS test_rig transport_enet)
target_link_options(sim_secure_joining_test PRIVATE LINKER:--wrap=crypto_scalarmult_ristretto255)
