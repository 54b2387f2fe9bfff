import type { Verdict } from "@driftsift/contract";
import { verdictFills, verdictOrder } from "../../components/verdict-bar.tsx";
import { verdictLabels } from "../../text/labels.ts";

/** Textures keep the layers apart without colour. Drift is the one solid, dark layer, and noise the one pale. */
const textures: Record<Verdict, string> = {
  drift: "",
  undecided: "M-1 1l2-2M0 4l4-4M3 5l2-2",
  intended: "M0 2h4",
  "follow-up": "M1.5 2h1",
  noise: "",
};

/** Refers to a pattern that the key defines. */
export const layerFill = (verdict: Verdict) => `url(#layer-${verdict})`;

export function TrendKey() {
  return (
    <ol className="meta trend-key" aria-label="The layers of a bar, from the bottom up">
      {verdictOrder.map((verdict) => (
        <li key={verdict} className="inline">
          <svg width="12" height="12" aria-hidden="true">
            <pattern id={`layer-${verdict}`} width="4" height="4" patternUnits="userSpaceOnUse">
              <rect width="4" height="4" fill={verdictFills[verdict]} />
              <path d={textures[verdict]} stroke="var(--surface)" strokeOpacity="0.55" />
            </pattern>
            <rect width="12" height="12" rx="2" fill={layerFill(verdict)} />
          </svg>
          {verdictLabels[verdict]}
        </li>
      ))}
    </ol>
  );
}
