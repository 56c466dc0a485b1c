class Gust<int force> {
  int Force = force;
  int Angle = 0;
}
def : Gust<3>;
def Gusts : GenericTable {
  let FilterClass = "Gust";
  let Fields = ["Force", "Angle"];
  let PrimaryKey = ["Force"];
}
