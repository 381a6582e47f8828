package nginxgen_test

import (
	"context"
	"fmt"
	"log"

	"github.com/nginxgen/nginxgen"
)

func ExampleDiff() {
	before := nginxgen.Conf{Source: nginxgen.FromFile("fixtures/change/old.conf")}
	after := nginxgen.Conf{Source: nginxgen.FromFile("fixtures/change/new.conf")}
	comparison, err := nginxgen.Diff(context.Background(), before, after)
	if err != nil {
		log.Fatal(err)
	}
	for _, change := range comparison.Changes {
		for _, request := range change.Requests {
			fmt.Println(request.Effect, request.URL)
		}
	}
	// Output: opened http://shop.example.com/admin/a.json
}

func ExampleResult_Survey() {
	result, err := nginxgen.ParseConf(nginxgen.Conf{Source: nginxgen.FromFile("fixtures/change/old.conf")})
	if err != nil {
		log.Fatal(err)
	}
	for _, class := range result.Survey().Classes {
		fmt.Println(class.URL, class.Outcome.Kind)
	}
	// Output:
	// http://shop.example.com/ proxy
	// http://shop.example.com/admin/ response
}
