// Package released has only tests. They hold today's server against what each
// release left in testdata: its database, its records and its Swagger description.
package released
