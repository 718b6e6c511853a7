"""Many runs: the engine, its CSV, statistics, variants and the paper's grid."""
