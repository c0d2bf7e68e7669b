// Asks Go's standard library what it does with the proxy variables of this process.
package main

import (
	"fmt"
	"net/http"
	"os"
)

func main() {
	request, err := http.NewRequest("GET", os.Args[2], nil)
	if err != nil {
		fmt.Print("error")
		return
	}
	if os.Args[1] == "fetch" {
		http.DefaultClient.Do(request)
		return
	}
	proxy, err := http.ProxyFromEnvironment(request)
	switch {
	case err != nil:
		fmt.Print("error")
	case proxy == nil:
		fmt.Print("direct")
	default:
		fmt.Print("proxy")
	}
}
