// The type reader's child process. It reads one request from standard input and prints the answer.
import { readStandardInput, writeToParent } from "../../../host/inside_child.ts";
import type { TypesRequest } from "../protocol.ts";
import { answerRequest } from "./answer.ts";

const request = await readStandardInput<TypesRequest>();
const answer = answerRequest(request);
writeToParent(JSON.stringify(answer));
