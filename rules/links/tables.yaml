# Searchable tables, instruction mappings and automata.
version: 1
links:
  - id: table-columns
    is: table
    class: GenericTable
    rows: FilterClass
    struct: CppTypeName
    members: Fields
    keys: PrimaryKey
    columns: FilterClassField
    typed-by: TypeOf_
  - id: index-columns
    is: table
    class: SearchIndex
    through: Table
    rows: FilterClass
    struct: CppTypeName
    keys: Key
    typed-by: TypeOf_
  - id: enum-columns
    is: table
    class: GenericEnum
    rows: FilterClass
    columns: [NameField, ValueField, FilterClassField]
  - id: mapping-columns
    is: table
    class: InstrMapping
    rows: FilterClass
    columns: [RowFields, ColFields]
  - id: searchable-columns
    is: table
    class: SearchableTable
    struct: CLASS
    keys: SearchableFields
    columns: [EnumNameField, EnumValueField]

  - id: table
    is: generated
    class: GenericTable
    spelling: ["{NAME}", "GET_{NAME}_DECL", "GET_{NAME}_IMPL", "{PrimaryKeyName}"]
  - id: table-index
    is: generated
    class: SearchIndex
    spelling: "{NAME}"
  - id: table-enum
    is: generated
    class: GenericEnum
    spelling: ["{NAME}", "GET_{NAME}_DECL"]
  - id: table-enumerator
    is: generated
    class: GenericEnum
    instances-of: FilterClass
    unless: {"{NameField}": .}
    spelling: "{item}"
  - id: table-named-enumerator
    is: generated
    class: GenericEnum
    instances-of: FilterClass
    when: {"{NameField}": .}
    spelling: "{item.@NameField}"
  - id: table-column-type
    is: string
    class: GenericEnum
    spelling: "{NAME}"
    fields: TypeOf_*
  - id: searchable-table
    is: generated
    class: SearchableTable
    spelling:
      - "{CLASS}sList"
      - "{CLASS}Values"
      - "GET_{CLASS|upper}_DECL"
      - "GET_{CLASS|upper}_IMPL"
      - "GET_{CLASS|upper}SLIST_DECL"
      - "GET_{CLASS|upper}SLIST_IMPL"
      - "GET_{CLASS|upper}VALUES_DECL"
  - id: searchable-lookup
    is: generated
    class: SearchableTable
    each: SearchableFields
    spelling: "lookup{CLASS}By{item}"
  - id: automaton
    is: generated
    class: GenericAutomaton
    spelling: ["GET_{NAME}_DECL", "{NAME}Transitions", "{NAME}TransitionInfo", "{NAME}Action"]
