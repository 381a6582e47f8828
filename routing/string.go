package routing

// Each type that embeds a position has a String of its own, or fmt would print just the position.

func (o Outcome) String() string { return o.Text }

func (s Step) String() string { return s.Kind + " " + s.Text }

func (b Block) String() string { return b.Title }

func (m Mend) String() string { return m.Name }

func (c DirectiveChange) String() string { return c.Block + ": " + string(c.Action) + " " + c.Text }

func (u UndecidedBlock) String() string { return u.Block + ": " + u.Reason }

func (c RequestChange) String() string {
	return string(c.Effect) + " " + c.Method + " " + c.URL + ": was " + c.Before.Text + ", now " + c.After.Text
}
