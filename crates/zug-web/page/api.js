// The server's JSON API; see docs/web.md.

/**
 * @typedef {{kind: string, player: number}} Due
 * @typedef {{name: string, clicks: number[][]}} Action
 * @typedef {{move: string, player: number, winner: number | null, length: number | null, worth?: string}} Label
 * @typedef {{winner: number | null, length: number | null, reason: string | null, reasons: string[],
 *   moves: Label[], stopped: string | null, probability?: string, threshold?: string}} Explanation
 * @typedef {{position: string, due: Due, svg: string, surface: [number[], number] | null,
 *   actions: Action[], upcoming: number[], standing: string | null, news: string[][], history: Due[],
 *   advice: {action: string, prospect: string | null} | null, explanation: Explanation | null}} View
 */

/**
 * @param {string} command
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<{report: any, text: string}>}
 */
export async function ask(command, request, signal) {
  const response = await fetch(`api/${command}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(request),
    signal,
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}
