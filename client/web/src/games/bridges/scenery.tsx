/** The pictures behind the signs: the sky, and the river or the beach. */
import type { RefObject } from "preact";
import type { Pen } from "../../art/pen";
import { animated } from "../../widgets/frames";
import { Scene } from "../../widgets/scene";
import { drawCoast, drawSeaside } from "./beach";
import { drawCrossing } from "./crossing";
import { drawLand, landscapeNumber } from "./landscape";
import type { Layout } from "./layout";
import { drawAir, drawSky, lightOf } from "./sky";
import type { Pose } from "./timeline";

interface Props {
  layout: Layout;
  pose: () => Pose;
  goal: number;
  now: () => number;
  /** The row of answers that the page lays over the raised bridges, if it does. */
  answers?: RefObject<HTMLElement | null>;
}

export function Scenery({ layout, pose, goal, now, answers }: Props) {
  const { ending } = pose();
  const isAtBeach = ending !== null && ending !== "stranded";
  const landscape = () => landscapeNumber(pose().rivers, goal);
  const sceneryMs = () => (animated.value ? now() : 0);
  const paintStill = (pen: Pen) => {
    if (isAtBeach) drawCoast(pen, layout, pose());
    else drawLand(pen, layout, landscape(), lightOf(pose()));
  };
  const paintMoving = (pen: Pen) => {
    const [hasSigns, bridgeHeight] = [!!answers, answers?.current?.offsetHeight ?? layout.bareHeight];
    if (isAtBeach) drawSeaside(pen, layout, pose(), sceneryMs());
    else drawCrossing(pen, { layout, pose: pose(), landscape: landscape(), bridgeHeight, hasSigns, now: sceneryMs() });
  };
  return (
    <>
      <div class="sky" style={{ height: `${layout.horizon}px` }}>
        <Scene paint={(pen, size) => drawAir(pen, size, lightOf(pose()))} when={() => lightOf(pose())} />
        <Scene paint={(pen, size) => drawSky(pen, size, layout.scale, pose(), sceneryMs())} />
      </div>
      <Scene paint={paintStill} when={() => [ending, landscape(), lightOf(pose()), layout]} />
      <Scene paint={paintMoving} />
    </>
  );
}
