// The type reader's child process. It reads one request from standard input and prints the answer.
import type { Request } from "../protocol.ts";
import { answerRequest } from "./answer.ts";

const request: Request = await new Response(Deno.stdin.readable).json();
const answer = answerRequest(request);
console.log("%s", JSON.stringify(answer));
