import requests

# ruleid: tls-verification-off
requests.get("https://example.com", timeout=10, verify=False)

# ok: tls-verification-off
requests.get("https://example.com", timeout=10, verify="company-ca.pem")
