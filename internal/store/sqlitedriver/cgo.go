//go:build cgo

package sqlitedriver

import "gorm.io/driver/sqlite"

const name = sqlite.DriverName
