"""What both the tests and the benchmarks need, since neither may import the other."""
