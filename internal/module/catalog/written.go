package catalog

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
)

// Written returns every resource of a catalog that writes a file, the module's own among them,
// and conf_dir. Together they hold the text that Puppet itself has rendered.
func Written(root *value.Value) (confDir string, written []manifest.Resource) {
	resources, fromPuppetDB := resourcesOf(root)
	for _, resource := range resources {
		typeName, title := strings.ToLower(resource.Get("type").String()), resource.Get("title")
		if typeName == "class" && strings.EqualFold(title.String(), "nginx") {
			confDir = resource.Dig("parameters", "conf_dir").String()
		}
		// concat declares a second resource for each of its own, which would double the text.
		isSecond := strings.HasPrefix(typeName, "concat_") && slices.ContainsFunc(resource.Get("tags").Texts(), func(tag string) bool {
			return tag == "concat" || tag == "concat::fragment"
		})
		if manifest.WritesFile(typeName) && title != nil && !isSecond && !(fromPuppetDB && resource.Get("exported").Truthy()) {
			written = append(written, fileResource(typeName, resource))
		}
	}
	return confDir, written
}

func fileResource(typeName string, resource *value.Value) manifest.Resource {
	file := manifest.Resource{Type: typeName, Title: resource.Get("title")}
	for _, e := range resource.Get("parameters").Pairs() {
		file.Params = append(file.Params, value.Entry{Key: e.Key, Value: plain(e.Value, slices.Contains(resource.Get("sensitive_parameters").Texts(), e.Key.Text))})
	}
	return file
}
