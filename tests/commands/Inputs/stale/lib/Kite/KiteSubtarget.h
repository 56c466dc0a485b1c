struct KiteSubtarget {
  bool HasWind = false;
  bool hasGale() const { return true; }
  bool hasTail() const;
  bool isStormy() const { return false; }
};
struct Gust {
  int Force;
  int Angle;
};
