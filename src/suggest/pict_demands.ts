import type { Demand } from "../covering/tuple_space.ts";
import { failInvalidModel } from "../sources/pict/parameters.ts";
import type { PictModel } from "../sources/pict/read_pict.ts";
import { type Strength, strengthAmong } from "./case_model.ts";

/**
 * The combinations that a PICT model asks for: those of the whole model, those of each sub-model,
 * and those of each parameter that has a higher strength of its own.
 */
export function pictDemands({ parameters, subModels }: PictModel, asked?: Strength): Demand[] {
  const columns = parameters.inputs.map(({ column }) => column);
  if (typeof asked === "number" && asked > columns.length) {
    failInvalidModel(
      `Strength ${asked} needs ${asked} parameters, and the model has ${columns.length}.`,
      parameters.list[0].source,
      "Lower --strength.",
    );
  }
  const strength = strengthAmong(columns.length, asked ?? 2);

  const ofSubModels = subModels.map((subModel): Demand => ({
    columns: subModel.columns,
    strength: subModel.strength ?? strengthAmong(subModel.columns.length, strength),
  }));
  const ofParameters: Demand[] = [];
  for (const { column, strength: own } of parameters.inputs) {
    if (own === undefined || own <= strength) continue;
    ofParameters.push({
      columns,
      strength: strengthAmong(columns.length, own),
      includes: (subset) => subset.includes(column),
    });
  }
  return [...wholeModelDemands(columns, strength, ofSubModels), ...ofSubModels, ...ofParameters];
}

/**
 * A sub-model of lower strength is how PICT users ask for fewer combinations among its parameters.
 * So the whole model leaves out each set of columns that has more of them than that strength.
 */
function wholeModelDemands(columns: number[], strength: number, subModels: Demand[]): Demand[] {
  const weakerSubModels = subModels.filter((subModel) => subModel.strength < strength);
  if (weakerSubModels.length === 0) return [{ columns, strength }];

  const includes = (subset: readonly number[]): boolean =>
    weakerSubModels.every((subModel) => {
      const shared = subset.filter((column) => subModel.columns.includes(column));
      return shared.length <= subModel.strength;
    });
  // Some columns may now be in no set of the full strength, so the lower ones are asked for too.
  const demands: Demand[] = [];
  for (let size = strength; size >= 1; size--) demands.push({ columns, strength: size, includes });
  return demands;
}
