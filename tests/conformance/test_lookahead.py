"""A discarded draft leaves no trace in any protocol."""

import json

from agentgate.lookahead.prompts import PREDICTION
from tests.conformance.conftest import STYLES, way_in
from tests.conformance.kit import Said
from tests.support.replies import whole

FIRST, REVISED = Said("It is 155.", reasoning=True), Said("It is 169.", reasoning=True)
LOOKAHEAD = {"revisions": 2, "always": True, "plan": False}


def test_only_the_revision_is_delivered(kit, entrance, model, _mock):
    script = _mock.main

    def also_predicting(request):
        body = json.dumps(request.json)
        if PREDICTION not in body:
            return script(request)
        return whole(kit.body(Said("Thanks!" if REVISED.text in body else "That is wrong.")))

    _mock.main = _mock.side = also_predicting
    with way_in(entrance, kit, _mock, lookahead=LOOKAHEAD) as way:
        for style in STYLES:
            model.replies = [FIRST, REVISED]
            said = way.say(kit.request("Add up 120, 35 and 14."), style)
            assert said == REVISED
            assert style == "helper" or (said.report["side_calls"], said.report["degraded"]) == (3, [])
