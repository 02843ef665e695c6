"""Drawing and varying layouts, with the first click repaired and the weights checked."""

from dataclasses import dataclass, replace

from ..engine.layout import Layout
from ..engine.setup import a_mine_among
from .forced_cells import ForcedCells
from .hookspecs import PlacementRequest
from .policy import Policy
from .repair import default_repair


@dataclass(frozen=True, slots=True)
class Placer:
    """The member that lays the mines, and the one that repairs them, which may be the same."""

    member: Policy
    repairer: Policy
    repairers_options: object
    forced: ForcedCells | None

    def draw(self, request: PlacementRequest) -> Layout:
        layout = self.place(request)
        return self._repair(request, layout) if a_mine_among(layout, request.keep_clear) else layout

    def place(self, request: PlacementRequest) -> Layout:
        return self._checked(self.member, "place_mines", request, self.member.place(request))

    def vary(self, request: PlacementRequest, layout: Layout) -> Layout:
        return self._checked(self.member, "vary_layout", request, self.member.vary(request, layout))

    def _repair(self, request: PlacementRequest, layout: Layout) -> Layout:
        if self.repairer is not self.member:
            request = replace(request, options=self.repairers_options)
        if (repaired := self.repairer.repair(request, layout)) is None:
            return default_repair(request, layout)
        return self._checked(self.repairer, "repair_first_click", request, repaired)

    def _checked(self, by: Policy, hook: str, request: PlacementRequest, layout: Layout) -> Layout:
        if self.forced and (breach := self.forced.breach(layout, request.keep_clear)):
            raise by.fault(f"{hook} {breach} in request.weights")
        return layout
