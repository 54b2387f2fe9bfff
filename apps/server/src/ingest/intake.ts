import type { IncomingMessage } from "node:http";
import type { Settings } from "../settings.ts";
import { createAdmission } from "./admission.ts";
import { Body, roomFor } from "./receive.ts";

// Shares of the largest upload that is allowed.
/** 1 MB by default. So much of any body is read before it needs a place. */
const smallShare = 1 / 256;
/** So that a flood of uploads is bounded in number too. */
const leastShare = 1 / 16;
/** A piped body is rarely large, even once it has outgrown the least share. */
const pipedShare = 1 / 4;
/** Bodies whose first part may be arriving at once. */
const mostArriving = 1000;

export interface Intake {
  /** Reads a body once there is room for it. `leave` gives the room back. */
  receive(request: IncomingMessage, gaveUp: AbortSignal): Promise<{ bytes: Uint8Array<ArrayBuffer>; leave(): void }>;
  load(): { active: number; waiting: number };
}

/** Small, piped and large bodies each wait among their own kind, so that the slow ones hold up no other. */
export function createIntake({ workers, uploadQueue, limits: { maxBytes } }: Settings): Intake {
  // One more than the workers, so the next body is arriving while they are busy.
  const lane = () => createAdmission((workers + 1) * maxBytes, uploadQueue);
  const lanes = {
    arriving: createAdmission(mostArriving, uploadQueue),
    small: lane(),
    piped: lane(),
    largePiped: lane(),
    large: lane(),
  };
  const smallBytes = Math.ceil(maxBytes * smallShare);
  const leastBytes = Math.ceil(maxBytes * leastShare);

  return {
    async receive(request, gaveUp) {
      const room = roomFor(request, maxBytes);
      const isPiped = request.headers["transfer-encoding"] !== undefined;
      const body = new Body(request, room);
      async function inLane(place: Promise<() => void>, read: () => Promise<unknown>) {
        const leave = await place;
        await read().catch((error) => {
          leave();
          throw error;
        });
        return { bytes: body.bytes, leave };
      }

      if (isPiped || room <= smallBytes) {
        const arrived = await lanes.arriving.enter(1, gaveUp);
        await body.readUpTo(smallBytes).finally(arrived);
        if (body.isWhole) return { bytes: body.bytes, leave: await lanes.small.enter(leastBytes, gaveUp) };
      }
      if (!isPiped) return inLane(lanes.large.enter(Math.max(room, leastBytes), gaveUp), () => body.readRest());
      const piped = await inLane(lanes.piped.enter(leastBytes, gaveUp), () => body.readUpTo(leastBytes));
      if (body.isWhole) return piped;
      return inLane(lanes.largePiped.enter(maxBytes * pipedShare, gaveUp).finally(piped.leave), () => body.readRest());
    },
    load() {
      const total = (state: "active" | "waiting") =>
        Object.values(lanes).reduce((sum, each) => sum + each.load()[state], 0);
      return { active: total("active"), waiting: total("waiting") };
    },
  };
}
