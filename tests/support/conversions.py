"""Runs a converter in memory and applies its output, to compare who receives something before and after."""

import copy

from hypothesis import settings
from hypothesis import strategies as st

from hedgerow.analysis.convert.run import convert
from hedgerow.kube.objects import Ref
from hedgerow.model.kinds import resource_of
from tests.support.api import manifest
from tests.support.memory import World

NAME = "kubernetes.io/metadata.name"
examples = settings(max_examples=30)
env_labels = st.sampled_from([{}, {"env": "dev"}, {"env": "prod"}, {"env": ""}])
label_selectors = st.sampled_from(
    [
        {},
        {"matchLabels": {"env": "dev"}},
        *({"matchExpressions": [{"key": "env", "operator": each, "values": ["prod"]}]} for each in ("In", "NotIn")),
        *({"matchExpressions": [{"key": "env", "operator": each}]} for each in ("Exists", "DoesNotExist")),
        {"matchExpressions": [{"key": NAME, "operator": "NotIn", "values": ["a", "kube-system"]}]},
    ]
)


def is_selected(selector, labels):
    """As Kubernetes decides."""
    for each in selector.get("matchExpressions", ()):
        holds = each["key"] in labels and (
            each["operator"].endswith(("Exists", "Exist")) or labels[each["key"]] in each["values"]
        )
        if holds != (each["operator"] in ("In", "Exists")):
            return False
    return all(labels.get(key) == value for key, value in selector.get("matchLabels", {}).items())


def namespace(name, labels=None, annotations=None):
    return manifest("Namespace", "", name, {NAME: name, **(labels or {})}, annotations)


class Migration(World):
    """Holds the manifests, and then also what `convert` makes of them."""

    def __init__(self, tool, manifests, /, **values):
        super().__init__(**values)
        self.apply(manifests)
        self.result = convert(self, [tool])
        self.apply(self.result.manifests.values())

    def apply(self, manifests):
        for body in map(copy.deepcopy, manifests):
            metadata, resource = body["metadata"], resource_of(body["apiVersion"].rpartition("/")[0], body["kind"])
            self.put(Ref(resource, metadata.get("namespace", ""), metadata["name"]), self._as_stored(body))
        return self

    def refuses(self, *words):
        """Whether one line of those that make the command exit 1 has all of these."""
        return any(all(word in line for word in words) for line in self.result.untranslated)

    def receivers(self, resource, source):
        """The namespace and name of each copy that the operator's planners make."""
        origins = ((ref, body["metadata"].get("annotations", {})) for ref, body in self.everything(resource))
        return {ref[1:] for ref, annotations in origins if annotations.get("hedgerow.dev/origin") == source}
