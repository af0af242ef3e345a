import { Refusal } from "../../connection/refusal";
import { counted } from "../../text";
import { attempt } from "../../widgets/notices";
import { prompt } from "../../widgets/questions";
import { href, show } from "./address";
import { ask, Asked } from "./asking";
import { Heading } from "./heading";

export function Classes() {
  return (
    <>
      <Heading title="Classes">
        <button class="primary" onClick={attempt(makeClass)}>
          New class
        </button>
      </Heading>
      <Asked request={{ type: "list_classes" }}>
        {({ classes }) =>
          classes.length ? (
            <div class="desk-tiles">
              {classes.map(({ class_id, name, pupils }) => (
                <a key={class_id} class="desk-row" href={href(["classes", class_id])}>
                  <span class="who">
                    <bdi>{name}</bdi>
                    <small>{counted(pupils.length, "pupil")}</small>
                  </span>
                </a>
              ))}
            </div>
          ) : (
            <div class="desk-empty">
              <p>There is no class yet.</p>
              <p class="quiet">In a class's room pupils pick their own name, so their marks follow them all year.</p>
            </div>
          )
        }
      </Asked>
    </>
  );
}

/** Asks until the server takes the name. Gives the class's id. */
export async function nameClass(title: string, name = "", class_id?: string): Promise<string> {
  for (let text = "Such as 3B English."; ;) {
    name = await prompt(title, text, { value: name });
    try {
      return (await ask({ type: "save_class", name, class_id })).class_id;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      text = error.message;
    }
  }
}

async function makeClass(): Promise<void> {
  show(["classes", await nameClass("The class's name")]);
}
