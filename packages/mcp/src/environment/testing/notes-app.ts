import { openEnvironment } from "@charade/domain";
import { dataOf } from "../../../../domain/src/environment/testing/environments.ts";
import { exchange } from "../../../../domain/src/testing/exchanges.ts";

const note = (id: number) => ({ id, text: `Note ${id}` });

/** An app whose notes can be listed, read and added. */
export const notesApp = () =>
  openEnvironment(
    dataOf([
      exchange("GET /notes", { got: [note(1), note(2)] }),
      exchange("GET /notes/1", { got: note(1) }),
      exchange("GET /notes/2", { got: note(2) }),
      exchange("POST /notes", { sent: { text: "Note 3" }, got: note(3), status: 201 }),
      exchange("GET /notes", { got: [note(1), note(2), note(3)] }),
    ]),
  );
