package models

// SealedAnswer is a row of sealed_answers: the first answer to a request with an
// Idempotency-Key. Only that key opens it.
type SealedAnswer struct {
	KeyHash   string `gorm:"primaryKey"`
	BodyMAC   string `gorm:"column:body_mac"`
	Sealed    []byte
	CreatedAt int64 `gorm:"autoCreateTime:false"`
	ExpiresAt int64
}
