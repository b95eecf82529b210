package store

import "gorm.io/gorm"

// Variant chooses games by whether they have wild cards, and the clumped shuffle. nil lets both kinds through.
type Variant struct{ Wild, Clumped *bool }

// indexed returns the column whose partial indexes hold all the chosen games, or "".
func (v Variant) indexed() string {
	switch {
	case v.Wild != nil && *v.Wild:
		return "wild"
	case v.Clumped != nil && *v.Clumped:
		return "clumped"
	}
	return ""
}

// check tests each game that a list walks, and lures the planner to no index.
func (v Variant) check(query *gorm.DB) *gorm.DB {
	if v.Wild != nil {
		query = query.Where("(wild = ?) IS TRUE", *v.Wild)
	}
	if v.Clumped != nil {
		query = query.Where("(clumped = ?) IS TRUE", *v.Clumped)
	}
	return query
}

// search names both values where either will do, so that an index of tallies can go on to its later columns.
func (v Variant) search(query *gorm.DB) *gorm.DB {
	values := func(wanted *bool) []bool {
		if wanted == nil {
			return []bool{false, true}
		}
		return []bool{*wanted}
	}
	return query.Where("wild IN ? AND clumped IN ?", values(v.Wild), values(v.Clumped))
}
