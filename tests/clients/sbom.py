"""Checks what `agentsec sbom` writes against CycloneDX's own schema, and with its own reader."""

import json
import subprocess
import sys
import unittest
from pathlib import Path

from cyclonedx.model.bom import Bom
from cyclonedx.schema import SchemaVersion
from cyclonedx.validation.json import JsonStrictValidator

BINARY = sys.argv.pop(1)
CHECKOUT = Path(__file__).resolve().parents[2]


class Sbom(unittest.TestCase):
    def test_the_bill_of_this_checkout_is_valid_and_its_graph_is_closed(self):
        text = subprocess.run([BINARY, "sbom", CHECKOUT], capture_output=True, text=True, check=True).stdout
        self.assertIsNone(JsonStrictValidator(SchemaVersion.V1_6).validate_str(text))
        document = json.loads(text)
        components = Bom.from_json(document).components
        self.assertLessEqual({"cargo", "pypi"}, {it.purl.type for it in components if it.purl})
        self.assertLessEqual({"library", "machine-learning-model", "data"}, {it.type.value for it in components})
        known = {it["bom-ref"] for it in document["components"]}
        self.assertEqual({it for entry in document["dependencies"] for it in entry["dependsOn"]}, known)


if __name__ == "__main__":
    unittest.main()
