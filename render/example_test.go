package render_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/nginxgen/nginxgen/render"
	"github.com/nginxgen/nginxgen/schema"
)

// From the Variant, through the intermediate form, to text.
func ExampleLocation() {
	body, err := schema.Normalize(
		schema.Keyed("location", "/a/b {return 404;}", "/a/c {return 403;}"),
		schema.Block("if ($arg_old)", schema.Line("return 410")),
		schema.Line("expires 1h"),
	)
	if err != nil {
		log.Fatal(err)
	}
	text, err := render.Location("/a", body...)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(text)
	// Output:
	// location /a {
	//     location /a/b {
	//         return 404;
	//     }
	//
	//     location /a/c {
	//         return 403;
	//     }
	//
	//     if ($arg_old) {
	//         return 410;
	//     }
	//
	//     expires 1h;
	// }
}

func ExampleLoad() {
	own := fstest.MapFS{"block.tmpl": {Data: []byte("{{ name }} {{ arguments }} { # reviewed\n{{ body }}}\n")}}
	templates, _, err := render.Load(own, ".")
	if err != nil {
		log.Fatal(err)
	}
	body, _ := schema.Normalize(schema.Block("limit_except GET", schema.Line("deny all")))
	text, _ := templates.Text(body...)
	fmt.Print(text)
	// Output:
	// limit_except GET { # reviewed
	//     deny all;
	// }
}
