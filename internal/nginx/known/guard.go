package known

// IsGuard reports whether a directive takes part in deciding who may enter.
func IsGuard(directive string) bool {
	switch directive {
	case "allow", "deny", "internal", "auth_basic", "auth_basic_user_file", "auth_request", "ssl_verify_client", "ssl_client_certificate", "ssl_crl":
		return true
	}
	return false
}
