package mask

// Older engines do not write into the state what a provider's schema marks, and an import comes before any
// provider has run. Until a plan has shown the marks, these names stand in for them.

// secretEndings are the last words of attributes and map keys that hold secrets, whatever the resource.
var secretEndings = []string{
	"password", "passwd", "passphrase", "secret", "token", "credential", "credentials", "apikey",
	"access_key", "api_key", "auth_key", "client_key", "primary_key", "private_key", "secondary_key", "secret_key", "shared_key", "preshared_key",
	"private_key_pem", "private_key_openssh", "private_key_pem_pkcs8", "connection_string", "secret_string", "secret_binary", "secret_data",
	"kube_config_raw", "kube_admin_config_raw",
}

// namesSecret takes db_password, DB-PASSWORD, db.password and dbPassword alike.
func namesSecret(name string) bool {
	words := make([]byte, 0, 64)
	for i, c := range []byte(name) {
		switch {
		case c == '-' || c == '.':
			c = '_'
		case c >= 'A' && c <= 'Z':
			if c += 'a' - 'A'; i > 0 && name[i-1] >= 'a' && name[i-1] <= 'z' {
				words = append(words, '_')
			}
		}
		words = append(words, c)
	}
	for _, ending := range secretEndings {
		if start := len(words) - len(ending); start >= 0 && (start == 0 || words[start-1] == '_') && string(words[start:]) == ending {
			return true
		}
	}
	return false
}

// isPublic reports whether a provider marks a value that its cloud treats as plain configuration. It is masked
// where it is marked, but a region or a name in it must not be masked everywhere.
func isPublic(resourceType string, attributes map[string]any) bool {
	return resourceType == "aws_ssm_parameter" && (attributes["type"] == "String" || attributes["type"] == "StringList")
}
